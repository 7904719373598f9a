"""YouTube and Unsplash, as far as the tests need them."""

import json
from pathlib import Path

from outside import Reply

YOUTUBE = "https://youtube.googleapis.com/youtube/v3/"
UNSPLASH = "https://api.unsplash.com/"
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


def publish(outside):
    outside[YOUTUBE + "search"], outside[YOUTUBE + "videos"] = search_videos, describe_videos
    outside[UNSPLASH + "photos"] = outside[UNSPLASH + "search/photos"] = list_photos
    outside[UNSPLASH + "photos/photo000000/download"] = as_json({"url": "https://images.unsplash.com/original?ixid=7"})
    outside["https://images.unsplash.com/original"] = Reply(PICTURE.body, headers={"Content-Disposition": "attachment"})
    outside["https://i.ytimg.com/picture"] = outside["https://images.unsplash.com/picture"] = PICTURE
    outside[EMBED + "video000000"] = Reply(b"<p>The player</p>", headers={"Content-Type": "text/html"})
