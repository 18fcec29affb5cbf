packages:
  - packages/*
  - apps/*
  - tooling/*
  - examples/*
engineStrict: true
nodeVersion: 20.19.0
# Its program comes as a package, and needs no script.
ignoredBuiltDependencies:
  - esbuild
