mix: army
queries:
  army: { for: [operators, players], every: 2 ticks, query: 'SELECT player, kind FROM Unit' }
  health: { for: designers, every: 3 ticks, query: AVG(Unit.health) - 20 }
events:
  wounds: { for: [operators, designers], every: 4 ticks, event: Wound, sum: damage }
