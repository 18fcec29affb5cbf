packages:
  - packages/*
  - apps/*
  - tooling/*
engineStrict: true
nodeVersion: 20.19.0
