"""A screen and a sound card for a machine that has neither. WebKitGTK needs both, and Firefox the sound."""

import os
from contextlib import contextmanager

from driver import wait_for
from processes import running


@contextmanager
def virtual_desktop(folder):
    """Yields the environment for a browser."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder), "LANG": "C.UTF-8"}
    with screen(folder, environment) as display, sound_card(folder, environment) as sound:
        yield environment | {"DISPLAY": display, "PULSE_SERVER": sound, "NO_AT_BRIDGE": "1"}


@contextmanager
def screen(folder, environment):
    number = folder / "display"
    with number.open("w") as file:
        command = ["Xvfb", "-displayfd", str(file.fileno()), "-screen", "0", "1400x1000x24", "-noreset"]
        with running(command, environment, folder / "screen.log", pass_fds=[file.fileno()]):
            wait_for(lambda: number.read_text().endswith("\n"))
            yield f":{number.read_text().strip()}"


@contextmanager
def sound_card(folder, environment):
    """It plays to nowhere, in real time."""
    path = folder / "sound"
    command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--load=module-null-sink norewinds=1"]
    command += [f"--load=module-native-protocol-unix auth-anonymous=1 socket={path}"]
    with running(command, environment, folder / "sound.log"):
        wait_for(path.is_socket)
        yield f"unix:{path}"
