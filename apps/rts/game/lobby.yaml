# What the server's lobby offers. The first scenario is played when nobody minds.
version: 1
title: Knights and Archers

scenarios:
  start:
    title: Three Banners
    about: Equal armies on open ground, with hills, woods and marsh between them.
  pass:
    title: The Pass
    about: Two against three. The smaller army holds the gaps in a wall.
  siege:
    title: The Siege
    about: One side storms a castle with three gates, and the other holds it.
  ambush:
    title: The Black Wood
    about: Archers lie in wait for a host of knights, and no help will come.
