"""Opens a level and the files that it refers to."""

import re
import stat
from pathlib import Path

from footwork.errors import LevelError, brief

MAX_FILE_BYTES = 512 * 2**20


def read_file(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    """The whole of a regular file. An error gives the cause, and leaves naming the file to the caller."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise LevelError("it is a folder, not a file")
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(status.st_mode):
            raise LevelError("it is not a regular file")
        if status.st_size > most:
            raise LevelError(f"it has {status.st_size:,} bytes, and the limit is {most // 2**20} MiB")
        with path.open("rb") as file:
            data = file.read(status.st_size)
    except FileNotFoundError:
        raise LevelError("there is no such file") from None
    except OSError as error:
        raise LevelError(f"it can't be read: {error.strerror}") from None
    except ValueError:
        raise LevelError("that is not a possible file name") from None
    if not data:
        raise LevelError("the file is empty")
    if data.startswith(b"version https://git-lfs."):
        raise LevelError("it is a Git LFS pointer, not the file itself; run `git lfs pull`")
    return data


def beside(level: Path, reference: str) -> Path:
    """The file that a level refers to by a relative path."""
    relative = reference.replace("\\", "/")
    # A scheme, a drive letter, a root or a network share.
    if re.match(r"[a-zA-Z][a-zA-Z0-9+.-]*:|/", relative):
        raise LevelError(f"a level can only refer to local files by relative paths, not to {brief(reference)}")
    return level.parent / relative
