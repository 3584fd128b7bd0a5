"""Decoding a picture file into upright RGB pixels, no larger than is needed."""

import io
import struct
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFile, ImageOps, JpegImagePlugin, UnidentifiedImageError

from . import limits
from .limits import PhotoRefused, RefusalCause

# Indexed by row, column and colour.
Pixels: TypeAlias = NDArray[np.uint8]

_JPEG_START = b"\xff\xd8\xff"
_OTHER_FORMATS = ("PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF")
_DECODING_ERRORS = (OSError, SyntaxError, ValueError, EOFError, struct.error)


def decode_picture(content: bytes, wanted_side: int) -> Pixels:
    """Decode a picture file into RGB pixels, turned as its EXIF data says, or raise PhotoRefused.

    A large picture is shrunk by a whole factor, to a long side of one to two times `wanted_side`.
    """
    if len(content) > limits.LARGEST_FILE:
        raise PhotoRefused(RefusalCause.HEAVY_FILE)
    opened = _open_within_limits(content)
    scale = min(1, wanted_side / max(opened.size))
    try:
        # This lets a JPEG be decoded at a fraction of its size.
        opened.draft("RGB", (round(opened.width * scale), round(opened.height * scale)))
        picture = _convert_to_rgb(ImageOps.exif_transpose(opened))
    except _DECODING_ERRORS:
        raise PhotoRefused(RefusalCause.DAMAGED) from None
    shrink_factor = max(1, max(picture.size) // wanted_side)
    return np.asarray(picture.reduce(shrink_factor))


def _open_within_limits(content: bytes) -> ImageFile.ImageFile:
    """Read a picture's header, and refuse a bad format or size before any pixel is decoded."""
    is_jpeg = content.startswith(_JPEG_START)
    opened: ImageFile.ImageFile
    try:
        if is_jpeg:
            # Image.open would warn of, or refuse, the largest photos that phones take.
            opened = JpegImagePlugin.JpegImageFile(io.BytesIO(content))
        else:
            Image.init()
            formats = [name for name in _OTHER_FORMATS if name in Image.OPEN]
            opened = Image.open(io.BytesIO(content), formats=formats)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise PhotoRefused(RefusalCause.TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise PhotoRefused(RefusalCause.NO_PICTURE) from None
    except _DECODING_ERRORS:
        raise PhotoRefused(RefusalCause.DAMAGED) from None
    most_pixels = limits.MOST_JPEG_PIXELS if is_jpeg else limits.MOST_OTHER_PIXELS
    if opened.width * opened.height > most_pixels:
        raise PhotoRefused(RefusalCause.TOO_MANY_PIXELS)
    if min(opened.size) < limits.SHORTEST_SIDE:
        raise PhotoRefused(RefusalCause.TOO_SMALL)
    return opened


def _convert_to_rgb(picture: Image.Image) -> Image.Image:
    """Convert a picture to 8-bit RGB: scale 16-bit grey down, and lay transparency on white."""
    if picture.mode.startswith("I;16"):
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        white = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(white, picture.convert("RGBA"))
    return picture.convert("RGB")
