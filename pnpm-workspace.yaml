packages:
  - packages/*
  - benchmarks
  - examples
  - servers
  - tests

autoInstallPeers: false
confirmModulesPurge: false
