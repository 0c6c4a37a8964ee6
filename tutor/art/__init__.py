"""Cards, tallies and charts as SVG."""
