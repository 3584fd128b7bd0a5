"""A full disk or a kill, from the nth time that anything on the disk is touched."""

import errno
import io
import os
from contextlib import contextmanager
from itertools import count

import pytest

FULL, KILL = "full disk", "kill"


class Killed(BaseException):
    """Nothing catches it, and no clean-up on its way out gets to the disk."""


@contextmanager
def trouble(kind, nth):
    calls = count()

    def failing(real, writes=lambda *args, **kwargs: True):
        def call(target, *args, **kwargs):
            is_lock = str(target).endswith(".lock")
            if not is_lock and writes(*args, **kwargs) and next(calls) >= nth:
                if kind == KILL:
                    raise Killed
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return real(target, *args, **kwargs)

        return call

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(io, "open", failing(io.open, lambda mode="r", *_, **__: "r" not in mode))
        patch.setattr(os, "open", failing(os.open, lambda flags, *_, **__: flags & os.O_CREAT))
        # A full disk still lets files be removed.
        for name in ("fsync", "replace", "rename", *(("unlink", "rmdir") if kind == KILL else ())):
            patch.setattr(os, name, failing(getattr(os, name)))
        yield
