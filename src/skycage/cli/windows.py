"""What the command has to do for itself on Windows. On other systems, none of it has any effect."""

import errno
import sys

ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4


def is_pattern(argument: str) -> bool:
    """Whether it has wildcards that the shell has left to us. No Windows file name has them."""
    return sys.platform == "win32" and ("*" in argument or "?" in argument)


def expanded(argument: str) -> list[str]:
    """The files that match a pattern, in order. Any other argument, such as a link, stays."""
    if not is_pattern(argument) or "://" in argument:
        return [argument]
    from glob import glob

    # Brackets are common in file names, and are no wildcards on Windows.
    return sorted(glob(argument.replace("[", "[[]"), recursive=True)) or [argument]


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports EINVAL in place of EPIPE. With a file's name, EINVAL is about that name."""
    return sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None


def enable_colours() -> bool:
    """Ask the console to obey colour codes, not print them. False if it is too old for that."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel32, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        return bool(
            kernel32.GetConsoleMode(console, ctypes.pointer(mode))
            and kernel32.SetConsoleMode(console, mode.value | ENABLE_VIRTUAL_TERMINAL_PROCESSING)
        )
    return True
