"""A file's bytes as upright pixels, decoded no larger than is needed."""

import io
import struct
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFile, ImageOps, JpegImagePlugin, UnidentifiedImageError

from . import limits
from .limits import Cause, PhotoRefused

Pixels: TypeAlias = NDArray[np.uint8]

_JPEG_START = b"\xff\xd8\xff"
_OTHER_FORMATS = ("PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF")
_DECODING_ERRORS = (OSError, SyntaxError, ValueError, EOFError, struct.error)


def decode(content: bytes, wanted_side: int) -> Pixels:
    """RGB, turned as EXIF says. A long side above twice `wanted_side` is reduced."""
    if len(content) > limits.LARGEST_FILE:
        raise PhotoRefused(Cause.HEAVY_FILE)
    opened = _open(content)
    scale = min(1, wanted_side / max(opened.size))
    try:
        opened.draft("RGB", (round(opened.width * scale), round(opened.height * scale)))
        picture = _in_rgb(ImageOps.exif_transpose(opened))
    except _DECODING_ERRORS:
        raise PhotoRefused(Cause.DAMAGED) from None
    return np.asarray(picture.reduce(max(1, max(picture.size) // wanted_side)))


def _open(content: bytes) -> ImageFile.ImageFile:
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
        raise PhotoRefused(Cause.TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise PhotoRefused(Cause.NO_PICTURE) from None
    except _DECODING_ERRORS:
        raise PhotoRefused(Cause.DAMAGED) from None
    most = limits.MOST_JPEG_PIXELS if is_jpeg else limits.MOST_OTHER_PIXELS
    if opened.width * opened.height > most:
        raise PhotoRefused(Cause.TOO_MANY_PIXELS)
    if min(opened.size) < limits.SHORTEST_SIDE:
        raise PhotoRefused(Cause.TOO_SMALL)
    return opened


def _in_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I;16"):
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        white = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(white, picture.convert("RGBA"))
    return picture.convert("RGB")
