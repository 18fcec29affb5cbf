# What the server samples of each game, and for whom. Players see their stream once their match is over.
version: 1
mix: army

queries:
  alive:
    title: Units on the field
    for: [operators, designers, players]
    every: 2s
    query: SELECT player, alive FROM Side

  score:
    title: Score
    for: [operators, designers, players]
    query: SELECT player, score FROM Side

  army:
    title: Army mix
    for: [operators, designers, players]
    query: |
      SELECT player,
        COUNT(u in Unit where u.player == s.player && u.kind == Kind.Knight) AS Knights,
        COUNT(u in Unit where u.player == s.player && u.kind == Kind.Archer) AS Archers,
        COUNT(u in Unit where u.player == s.player && u.kind == Kind.Healer) AS Healers
      FROM Side s

  morale:
    title: Units out of the fight
    for: designers
    query: SELECT player, mood FROM Unit WHERE mood != Mood.Steady

  arrows:
    title: Arrows for each archer
    for: designers
    query: SELECT player, AVG(u in Unit where u.player == s.player && u.kind == Kind.Archer, u.arrows) AS arrows FROM Side s

events:
  losses:
    title: Losses
    for: [operators, designers, players]
    event: Death

  deaths:
    title: Deaths by kind
    for: designers
    event: Death
    by: kind

  hits:
    title: Arrows that hit
    for: designers
    event: Shot
    sum: hit

  captures:
    title: Banners taken
    for: [operators, designers]
    event: Capture
