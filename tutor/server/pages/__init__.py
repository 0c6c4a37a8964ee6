"""The app's pages: each module draws one, and handles its route."""
