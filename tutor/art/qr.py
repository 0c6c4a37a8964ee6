"""QR codes."""


def qr_svg(text: str) -> str:
    import segno  # only classes and tables show one, so the static site goes without

    # Any mask is valid, and trying all eight would slow a sheet of slips down as many times.
    return segno.make_qr(text, mask=2).svg_inline(omitsize=True, light="#fff", svgclass=None)
