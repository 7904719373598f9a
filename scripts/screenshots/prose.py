"""The running text of the samples, which was written for them. All the books share it."""

CHAPTERS = ["The Mail Boat", "Ninety-One Steps", "The Log", "Fog", "A Light to the North", "The Relief"]

HIGHLIGHT = "A light is a promise made to people you will never meet"

PARAGRAPHS = [
    "There were ninety-one steps to the top of the lighthouse, and by the end of the first week I knew each of them by"
    " its voice. The ninth rang like a pan. The fortieth said nothing at all, and I never trusted it.",
    "My aunt went ahead with the oil. She did not hurry and she did not rest, and she talked only on the landings.",
    f"“{HIGHLIGHT},” she said. “Nobody thanks you. If you do it well, they hardly know that you were here.”",
    "At the top she drew the linen cover off the lens, and the whole evening fell into it: the sea, the low red sun,"
    " and two small keepers, upside down.",
    "I had expected a great fire. What she lit was a flame no longer than my thumb. Then she let off the brake, the"
    " glass began to turn, and that little flame went out across the water for eighteen miles.",
    "We stood and watched it go. Far to the north, something that I had taken for a star blinked twice, waited, and"
    " blinked twice again.",
    "“Who is that?” I asked.",
    "She wiped her hands, finger by finger, and wrote the time in the log. “Nobody,” she said. “That station has been"
    " shut for eleven years.”",
]  # fmt: skip

EPISODE_CHAPTERS = ["Opening", "A rock and a rope", "Dusk", "The long watch", "Leaving the key"]

TRANSCRIPT = [
    "The boat comes once a fortnight, if the weather lets it.",
    "From the landing you can't see the lighthouse at all, only the steps.",
    "The work began an hour before sunset, with the curtains.",
    "A lens that size will start a fire if you leave it in the sun.",
    "Then the clockwork had to be wound, every forty minutes until dawn.",
]
