"""The coach for four and six seats, which estimates by sampling."""
