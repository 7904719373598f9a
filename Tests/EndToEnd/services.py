"""YouTube, Openverse and Unsplash, as far as the tests need them."""

import json
from pathlib import Path

from outside import Reply

YOUTUBE = "https://youtube.googleapis.com/youtube/v3/"
UNSPLASH = "https://api.unsplash.com/"
OPENVERSE = "https://api.openverse.org/v1/images/"
OEMBED = "https://www.youtube.com/oembed"
EMBED = "https://www.youtube-nocookie.com/embed/"
CHANNEL = "UCmothsmothsmothsmoths00"
KEY = "secret-key"
PICTURE = Reply((Path(__file__).parents[2] / "examples/sample-show/cover.png").read_bytes())
PHOTO = {"name": "a.png", "mimeType": "image/png", "buffer": PICTURE.body}
LIMITS = {"X-Ratelimit-Limit": 50, "X-Ratelimit-Remaining": 41}


def as_json(value, status=200, headers=None):
    return Reply(json.dumps(value).encode(), status, headers or {})


def youtube_error(status, reason, message=""):
    return as_json({"error": {"message": message, "errors": [{"reason": reason}]}}, status)


def snippet(number):
    return {
        "title": f"Video {number}",
        "description": "On lamps",
        "channelTitle": "Moth TV",
        "channelId": CHANNEL,
        "publishedAt": "2026-03-01T10:00:00Z",
        "thumbnails": {"high": {"url": "https://i.ytimg.com/picture"}},
    }


def search_videos(request):
    """Two pages, which share Video 39."""
    numbers, rest = (range(39, 60), {}) if "pageToken" in request.query else (range(40), {"nextPageToken": "2"})
    return as_json({"items": [{"id": {"videoId": f"video{n:06}"}, "snippet": snippet(n)} for n in numbers]} | rest)


def describe_videos(request):
    ids, details = request.query["id"].split(","), {"duration": "PT21M3S"}
    return as_json({"items": [{"id": id, "snippet": snippet(int(id[5:])), "contentDetails": details} for id in ids]})


def photo(number, word):
    return {
        "id": f"photo{number:06}",
        "width": [3000, 2000, 4000][number % 3],
        "height": [2000, 3000, 3000][number % 3],
        "color": "#5E7285",
        "likes": 2,
        "alt_description": f"{word} {number}",
        "urls": {"regular": "https://images.unsplash.com/picture"},
        "user": {"username": "lamp", "name": "Lamp Studio", "bio": "Night work", "total_photos": 55},
    }


def list_photos(request):
    page, word = int(request.query["page"]), request.query.get("query")
    photos = [photo(number, word or "latest") for number in range(90)][page * 30 - 30 : page * 30]
    return as_json({"total_pages": 3, "results": photos} if word else photos, headers=LIMITS)


def image(number):
    id = f"0a000000-0000-4000-8000-{number:012}"
    return {
        "id": id,
        "title": f"Tiles {number}",
        "url": "https://host.example/picture",
        "thumbnail": f"https://host.example/{'gone' if number == 2 else 'picture'}",
        "width": [1024, 683, 800][number % 3],
        "height": [683, 1024, 800][number % 3],
        "creator": "The Municipal Archive of Lamps and Lanterns",
        "license": "by-sa",
        "license_version": "2.0",
        "license_url": "https://licence.example/by-sa",
        "attribution": f'"Tiles {number}" by <Lamps> is licensed under CC BY-SA 2.0.',
    }


def publish_keyless(outside):
    outside[OPENVERSE] = as_json({"page_count": 1, "results": [image(number) for number in range(9)]})
    outside[OPENVERSE + image(0)["id"] + "/"] = as_json(image(0))
    outside[OEMBED] = as_json(
        {"title": "Trams", "author_name": "Moth TV", "thumbnail_url": "https://host.example/picture"}
    )
    outside["https://host.example/picture"] = PICTURE


def publish(outside):
    publish_keyless(outside)
    outside[YOUTUBE + "search"], outside[YOUTUBE + "videos"] = search_videos, describe_videos
    outside[UNSPLASH + "photos"] = outside[UNSPLASH + "search/photos"] = list_photos
    outside[UNSPLASH + "photos/photo000000/download"] = as_json({"url": "https://images.unsplash.com/original?ixid=7"})
    outside["https://images.unsplash.com/original"] = Reply(PICTURE.body, headers={"Content-Disposition": "attachment"})
    outside["https://i.ytimg.com/picture"] = outside["https://images.unsplash.com/picture"] = PICTURE
    outside[EMBED + "video000000"] = Reply(b"<p>The player</p>", headers={"Content-Type": "text/html"})
