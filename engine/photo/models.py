"""The two networks in RapidOCR's wheel: a detector finds lines of text, a recogniser reads them.

They are opened by path, so nothing can be downloaded. RapidOCR's own pipeline is passed over
because it pads every word to 320 pixels and hides each letter's confidence.
"""

from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from rapidocr.ch_ppocr_det.utils import DBPostProcess

from .picture import Pixels

Numbers: TypeAlias = NDArray[np.floating[Any]]

_DETECTOR = "PP-OCRv6_det_small.onnx"
_RECOGNISER = "PP-OCRv6_rec_small.onnx"
# In pixels: what the detector's input must be a multiple of, and the recogniser's input height.
DETECTOR_STRIDE = 32
STRIP_HEIGHT = 48
_LOG_ERRORS_ONLY = 3


# Measured: opening a network takes 60 ms, and the recogniser runs for each word.
@cache
def _open_network(name: str) -> Any:
    """Open the network with this file name for running on the CPU."""
    onnxruntime.disable_telemetry_events()  # Older Windows builds ignore ORT_DISABLE_TELEMETRY.
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _LOG_ERRORS_ONLY
    # A spinning thread would hold a core that the other network, or a tap, is waiting for.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if name == _RECOGNISER:
        options.intra_op_num_threads = 1  # Words are small, so they are read side by side instead.
    path = files("rapidocr") / "models" / name
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def preload() -> None:
    """Open both networks now, so that the first photo does not wait for them."""
    _open_network(_DETECTOR)
    alphabet()  # This opens the other network, the recogniser.


def _run_network(name: str, pixels: Pixels) -> Numbers:
    """Run a network on one picture, which it wants as blue, green and red planes from -1 to 1."""
    blue_first = pixels[:, :, ::-1].transpose(2, 0, 1)[None].astype(np.float32)
    output: Numbers = _open_network(name).run(None, {"x": blue_first / 127.5 - 1})[0]
    return output


def find_boxes(pixels: Pixels) -> Numbers:
    """Return the four corners of each line of text in a picture.

    Both sides of the picture must be multiples of DETECTOR_STRIDE.
    """
    extract_boxes = DBPostProcess(thresh=0.25, box_thresh=0.45, unclip_ratio=1.6, use_dilation=True)
    boxes, _scores = extract_boxes(_run_network(_DETECTOR, pixels), pixels.shape[:2])
    return np.array(boxes, dtype=float).reshape(-1, 4, 2)


# Measured: listing the alphabet takes 1.5 ms, and each word needs it.
@cache
def alphabet() -> tuple[str, ...]:
    """Return the letter for each column of the text recogniser's output, `letter_chances`.

    The first, "", is CTC's blank, which the network gives between letters.
    """
    listing = _open_network(_RECOGNISER).get_modelmeta().custom_metadata_map["character"]
    return ("", *listing.splitlines(), " ")


def letter_chances(strip: Pixels) -> Numbers:
    """Return each letter's probability at each step along a strip of text, from the OCR network.

    The strip is a picture of one line, STRIP_HEIGHT high. The caller decodes the result to a word.
    """
    chances: Numbers = _run_network(_RECOGNISER, strip)[0]
    return chances
