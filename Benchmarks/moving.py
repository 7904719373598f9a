"""What a history from Overcast adds to the fetching of its feeds."""

import statistics
from datetime import UTC, datetime, timedelta
from pathlib import Path

from harness import Bench, Measurement, expect, query

SHOWS = 200


def moving(bench: Bench) -> None:
    for marks in [50_000, 500_000]:
        shows, history = write_lists(bench, marks // SHOWS)
        plain: list[Measurement] = []
        full: list[Measurement] = []
        for turn in range(bench.rounds):
            plain.append(bench.measure([bench.satchel, "add", shows], bench.scratch / f"shows-{marks}-{turn}"))
            home = bench.scratch / f"history-{marks}-{turn}"
            full.append(bench.measure([bench.satchel, "add", history], home))
            expect(query(home, "SELECT count(*) FROM user_item WHERE played") == [marks], "every mark to arrive")
        seconds = [statistics.median(run.seconds for run in runs) for runs in (plain, full)]
        memory = [max(run.megabytes for run in runs) for runs in (plain, full)]
        print(
            f"{marks:,} played marks add {seconds[1] - seconds[0]:.1f} s and {memory[1] - memory[0]:.0f} MB "
            f"to their feeds' {seconds[0]:.1f} s and {memory[0]:.0f} MB",
            flush=True,
        )


def write_lists(bench: Bench, count: int) -> tuple[Path, Path]:
    """Publishes feeds of this many episodes. Returns a plain OPML file, and Overcast's with all of them played."""
    plain, full = [], []
    for show in range(SHOWS):
        items, outlines = [], []
        for number in range(count):
            title = f"Episode {number} of show {show}, in which little happens"
            media = f"https://cdn.example/shows/{show}/episodes/{number}/audio.mp3"
            date = (datetime(2018, 1, 1, tzinfo=UTC) + timedelta(days=number)).isoformat()
            items.append(
                f"<item><title>{title}</title><guid>{show}-{number}</guid><pubDate>{date}</pubDate>"
                f'<enclosure url="{media}" type="audio/mpeg"/></item>'
            )
            outlines.append(
                f'<outline type="podcast-episode" overcastId="{7 * 10**14 + show * count + number}" pubDate="{date}" '
                f'title="{title}" url="https://shows.example/{show}/{number}" enclosureUrl="{media}" '
                f'overcastUrl="https://overcast.example/+{show}-{number}" userUpdatedDate="{date}" '
                'userDeleted="1" played="1"/>\n'
            )
        name = f"moving-{count}-{show}.xml"
        (bench.web / name).write_text(f"<rss><channel><title>Show {show}</title>{''.join(items)}</channel></rss>")
        attributes = f'type="rss" title="Show {show}" xmlUrl="{bench.origin}/{name}"'
        plain.append(f"<outline {attributes}/>")
        full.append(f'<outline {attributes} overcastId="{show}" subscribed="1">{"".join(outlines)}</outline>')
    return write_opml(bench.scratch / "shows.opml", plain), write_opml(bench.scratch / "overcast.opml", full)


def write_opml(path: Path, outlines: list[str]) -> Path:
    head = "<head><title>Overcast Podcast Subscriptions</title></head>"
    path.write_text(f'<opml>{head}<body><outline text="feeds">{"".join(outlines)}</outline></body></opml>')
    return path
