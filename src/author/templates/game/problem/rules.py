# Answers each position with its moves, and the position that each move leaves to the opponent.
import json
import sys

for line in sys.stdin:
    stones = int(line)
    moves = {str(take): str(stones - take) for take in (1, 3, 4) if take <= stones}
    picture = "o" * min(stones, 60)
    print(json.dumps({"moves": moves, "picture": picture}), flush=True)
