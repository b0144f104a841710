"""The pictures in the README and the guides, taken from the app on the samples."""

import argparse
import io
from pathlib import Path
from typing import Any

from PIL import Image

from tests import browsing

# Each picture's address, width and height.
PICTURES = {
    "first-screen": ("/", 1440, 760),
    "ranks": ("/ranks?sentence=13", 1440, 800),
    "stability": ("/stability", 1440, 800),
    "errors": ("/errors", 1440, 800),
    "lesson": ("/lesson?lesson_view=4+New+seed", 1280, 720),
}
PLAYED_MODELS = 8
FRAME_MS = 400


def _played(page: Any) -> list[Image.Image]:
    frames = []
    slider = page.locator(".factors input[type=range]")
    for model in range(PLAYED_MODELS):
        slider.fill(str(model))
        slider.blur()
        frames.append(Image.open(io.BytesIO(page.locator(".factors").screenshot())).convert("RGB"))
    return frames


def _save_playing(page: Any, url: str, file: Path) -> None:
    """The same models twice: as fitted, where they flicker, and rescaled, where they don't."""
    frames = []
    for query in ("", "?rescale=true"):
        browsing.visit(page, f"{url}/factors{query}")
        frames += _played(page)
    # One palette for all the frames, so that the file holds only what changes between them.
    palette = frames[0].quantize(255, Image.Quantize.FASTOCTREE)
    first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(file, save_all=True, append_images=others, duration=FRAME_MS, loop=0)


def take(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with browsing.app() as server, browsing.chromium() as browser:
        page = browsing.new_page(browser)
        for name, (address, width, height) in PICTURES.items():
            page.set_viewport_size({"width": width, "height": height})
            page.goto(server.url + address)
            browsing.finish(page)
            page.screenshot(path=folder / f"{name}.png")
        page.set_viewport_size({"width": 1700, "height": 1300})
        _save_playing(page, server.url, folder / "playing.gif")
    for file in sorted(folder.iterdir()):
        print(f"{file.name}: {file.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pictures", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=browsing.ROOT / "docs" / "images")
    take(parser.parse_args().folder)
