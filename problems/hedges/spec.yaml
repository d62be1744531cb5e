title: Hedges
tags: [games, bots]
difficulty: 4
statement: |
  Two gardeners, A and B, stand on a lawn of $8 \times 8$ squares, and take turns to plant hedges.

  A move walks one, two or three squares in a straight line: along a row, a column or a diagonal.
  Every square that the gardener enters must be free, and every square that they leave becomes a hedge.
  A diagonal walk may pass between two hedges. A gardener who cannot move loses.

  The game is a relative of Isolation and of Tron.

  ## Positions and moves

  A position is the rows from the top, with `/` between them, then a space and the gardener whose turn
  it is. In a row, `.` is a free square, `#` a hedge, and `A` and `B` are the gardeners.

  A move is the row and the column of the square where the walk ends, each from $1$. On an empty lawn,
  the move `3 3` takes a gardener from the top left corner, and leaves two hedges behind.

  You play `wanderer`, which moves by chance, and `greedy`, which makes the move that leaves it the
  most moves and you the fewest.
editorial: |
  Play a few games with `sprague play hedges`. Most end with the gardeners walled off from each other,
  and then the one with more room wins, by walking one square at a time.

  So judge a position by its room: spread out from both gardeners at once, a step at a time, and count
  the squares that each reaches first. With the lawn in the bits of an integer, a step of that is a few shifts.

  Search a few moves ahead with alpha-beta pruning, and use that count where the search stops. A long walk
  costs squares, but may close off many more. The fewer moves there are, the deeper the search can go.
limits: {time: 5s, memory: 256MiB}
game: {rules: rules.rs, opponents: [wanderer.rs, greedy.rs]}
samples:
  - input: "A......./......../......../......../......../......../......../.......B A"
tests:
  - input: ".......#/......../......../..A...../.....B../......../......../#....... A"
  - input: "A......./......../......../#......#/#......#/......../......../.......B A"
  - input: "...#..../....#.../......../..A..#../..#..B../......../...#..../....#... A"
  - input: "A.....#./......../#.....#./...#..../....#.../.#.....#/......../.#.....B A"
