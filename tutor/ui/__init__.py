"""What every feature draws with: the HTML tree, components, the felt, forms and the frame."""
