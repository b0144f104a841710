"""The pictures in the README and the guides, taken from the app on the samples."""

import argparse
import io
from pathlib import Path
from typing import Any

from PIL import Image

from tests import browsing

WIDTH = 1280
# Each picture's address and height.
PICTURES = {
    "first-screen": ("/", 800),
    "ranks": ("/ranks?sentence=13", 800),
    "stability": ("/stability", 800),
    "errors": ("/errors", 800),
    "lesson": ("/lesson?lesson_view=4+New+seed", 720),
}
PLAYED_MODELS = 12
FRAME_MS = 350
GIF_WIDTH = 900


def _photograph(target: Any) -> Image.Image:
    return Image.open(io.BytesIO(target.screenshot())).convert("RGB")


def _played(page: Any) -> list[Image.Image]:
    frames = []
    for model in range(PLAYED_MODELS):
        page.locator(".factors input[type=range]").first.fill(str(model))
        frame = _photograph(page)
        frames.append(frame.resize((GIF_WIDTH, frame.height * GIF_WIDTH // frame.width)))
    return frames


def _save_playing(page: Any, url: str, file: Path) -> None:
    """The same models twice: as fitted, where they flicker, and rescaled, where they don't."""
    frames = []
    for query in ("", "?rescale=true"):
        browsing.visit(page, f"{url}/factors{query}")
        frames += _played(page)
    # One palette for all the frames, so that the file holds only what changes between them.
    palette = frames[0].quantize(96)
    first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(file, save_all=True, append_images=others, duration=FRAME_MS, loop=0)


def take(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with browsing.app() as server, browsing.chromium() as browser:
        page = browsing.new_page(browser)
        for name, (address, height) in PICTURES.items():
            page.set_viewport_size({"width": WIDTH, "height": height})
            page.goto(server.url + address)
            browsing.finish(page)
            picture = _photograph(page).quantize(256, dither=Image.Dither.NONE)
            picture.save(folder / f"{name}.png", optimize=True)
        page.set_viewport_size({"width": WIDTH, "height": 860})
        _save_playing(page, server.url, folder / "playing.gif")
    for file in sorted(folder.iterdir()):
        print(f"{file.name}: {file.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pictures", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=browsing.ROOT / "docs" / "images")
    take(parser.parse_args().folder)
