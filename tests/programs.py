"""Finds the real programs that tests need. Run as a module, it installs those that are missing."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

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
# Whether text fits depends on the font. These cover every script, and are close to a phone's.
FONTS = ("fonts-liberation", "fonts-noto-core", "fonts-noto-cjk")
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


def agreed(what, how):
    """Says what is about to be installed and, where someone can answer, asks first."""
    print(f"The tests need {what}, which is missing. It can be installed with: {how}", flush=True)
    if sys.stdin.isatty() and not os.environ.get("CI"):
        return input("Install it now? [y/N] ").strip().lower() in ("y", "yes")
    print("Installing it now; TILEFOLD_CHROMIUM and TILEFOLD_POSTGRES name your own.", flush=True)
    return True


def install(what, *commands):
    if agreed(what, " && ".join(shlex.join(map(str, command)) for command in commands)):
        for command in commands:
            subprocess.run(command, check=False)


def apt_install(what, *packages):
    if shutil.which("apt-get") and (IS_ROOT or shutil.which("sudo")):
        apt = [] if IS_ROOT else ["sudo", "-n"]
        apt += ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-y"]
        install(what, [*apt, "update"], [*apt, "install", "--no-install-recommends", *packages])


def has_playwrights_chromium():
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def install_missing():
    # The system's packages bring the libraries that the browser needs.
    if IS_ROOT and not shutil.which(SHELL) and not os.environ.get("TILEFOLD_CHROMIUM"):
        apt_install("Chromium's headless shell", SHELL, *FONTS)
    if IS_ROOT and not chromium():
        apt_install("Chromium", "chromium", *FONTS)
    if not chromium() and not has_playwrights_chromium():
        install("Chromium", [sys.executable, "-m", "playwright", "install", "chromium"])
    if not postgres():
        apt_install("PostgreSQL", "postgresql")
    conda = next(filter(shutil.which, ["micromamba", "mamba", "conda"]), None)
    if not postgres() and conda:
        creation = [conda, "create", "-y", "-p", OWN_POSTGRES, "-c", "conda-forge", "postgresql"]
        install("PostgreSQL", creation)
    if not postgres() and shutil.which("brew"):
        install("PostgreSQL", ["brew", "install", "postgresql@17"])


if __name__ == "__main__":
    install_missing()
