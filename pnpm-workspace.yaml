packages:
  - packages/*
  - apps/*
  - tooling/*
  - examples/*
engineStrict: true
nodeVersion: 20.19.0
