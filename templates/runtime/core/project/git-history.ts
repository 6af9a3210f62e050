// What all who read a clone's history assume. `memory/provenance` in Go has the same names.

/** A branch of these names, like a remote's default branch, holds what the team has settled. */
export const mainNames = ["main", "master", "trunk", "develop"];

/** A partial clone would fetch what it lacks, and the others change what `log` prints. */
export const readingOptions = [
  "protocol.allow=never",
  "log.follow=false",
  "log.showSignature=false",
  "core.quotePath=false",
  "color.ui=false",
].flatMap((setting) => ["-c", setting]);
