"""Finds the real programs that tests need. Run as a module, it installs those that are missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
# The shell is Chromium without its window, which takes half the time of a short test to build.
SHELL = "chromium-headless-shell"
CHROMIUMS = (
    SHELL,
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
OWN_POSTGRES = Path(sys.prefix, "postgresql")


def chromium():
    """The path from TILEFOLD_CHROMIUM or PATH; None means Playwright's own build."""
    found = filter(None, map(shutil.which, CHROMIUMS))
    return os.environ.get("TILEFOLD_CHROMIUM") or next(found, None)


def launch_chromium(playwright, *arguments):
    return playwright.chromium.launch(
        executable_path=chromium(), args=["--disable-quic", *arguments]
    )


def postgres():
    """The folder that holds initdb and pg_ctl, or None."""
    folders = [
        os.environ.get("TILEFOLD_POSTGRES", ""),
        *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True),
        os.environ.get("PATH", ""),
        OWN_POSTGRES / "bin",
        *Path("/opt/homebrew/opt").glob("postgresql*/bin"),
    ]
    initdb = shutil.which("initdb", path=os.pathsep.join(str(f) for f in folders if f))
    return initdb and Path(initdb).resolve().parent


def apt_install(package):
    if shutil.which("apt-get") and (IS_ROOT or shutil.which("sudo")):
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-y"]
        for step in (["update"], ["install", package]):
            subprocess.run(([] if IS_ROOT else ["sudo", "-n"]) + apt + step, check=False)


def install_missing():
    # The system's packages bring the libraries that the browser needs.
    if IS_ROOT and not shutil.which(SHELL):
        apt_install(SHELL)
    if IS_ROOT and not chromium():
        apt_install("chromium")
    if not chromium():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    if not postgres():
        apt_install("postgresql")
    conda = next(filter(shutil.which, ["micromamba", "mamba", "conda"]), None)
    if not postgres() and conda:
        subprocess.run(
            [conda, "create", "-y", "-p", OWN_POSTGRES, "-c", "conda-forge", "postgresql"]
        )
    if not postgres() and shutil.which("brew"):
        subprocess.run(["brew", "install", "postgresql@17"])


if __name__ == "__main__":
    install_missing()
