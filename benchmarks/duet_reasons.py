"""How often the Duet's coach names a concrete cause, in reviews of the lower bots' games.

python benchmarks/duet_reasons.py [--games N] [--show LANG]
"""

import argparse
from collections import Counter

from foxapple.duet.coach.reasons import GENERAL, kind_of
from foxapple.duet.coach.takeaway import FLAGGED
from foxapple.games import get_game
from foxapple.locales import LANGUAGES
from foxapple.matches import Match

SEED = 50_001
GAMES = (
    (("easy", "easy"), {"level": 1}),
    (("easy", "medium"), {"level": 2}),
    (("medium", "easy"), {"level": 3}),
    (("easy", "easy"), {"rules": "full", "level": 3}),
)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10, help="of each of four kinds")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--show", choices=LANGUAGES, help="print the reasons in this language")
    args = parser.parse_args()
    flagged, best = Counter(), Counter()
    for bots, options in GAMES:
        for record in Match("duet", bots, args.games, options, args.seed).records():
            for verdict in get_game("duet").review(record, 0):
                kind = kind_of(verdict.reason)
                if verdict.verdict in FLAGGED:
                    flagged[kind] += 1
                elif verdict.verdict == "best":
                    best["a cause" if kind else verdict.reason.key.split(".")[2]] += 1
                if args.show:
                    print(f"{verdict.verdict}: {verdict.move}: {verdict.reason.text(args.show)}")
    share = flagged[GENERAL] / flagged.total()
    print(f"Of {flagged.total()} flagged moves, {share:.1%} got only general words.")
    for title, counts in (("Flagged moves", flagged), ("Best moves", best)):
        print(f"{title}:", ", ".join(f"{kind} {count}" for kind, count in counts.most_common()))


if __name__ == "__main__":
    main()
