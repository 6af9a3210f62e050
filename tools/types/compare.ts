// Compares two types field by field, and names each place where they disagree. Plain assignability would let through
// a misspelled optional field, a wrong argument of a method, and a package that failed to load.
//
// `Way` says who makes a value: the host gives it, or we send it. An argument goes the other way than its function.
// In a path, `(0)` is a function's first argument, `()` its result, `[]` an item and `.*` any key.

type Back<Way> = Way extends "given" ? "sent" : "given";
type Absent<T> = T extends void ? undefined : T extends null ? null : never;
type Defined<T> = T extends void ? never : T extends null ? never : T;
/** Types with nothing inside to compare. */
type Whole = string | number | boolean | AbortSignal | Response;

/** The keys that some member of a union spells out. */
type Names<T> = T extends unknown ? keyof { [Key in keyof T as string extends Key ? never : Key]: 0 } & string : never;
type RequiredNames<T> = { [Key in Names<T>]: undefined extends Field<T, Key> ? never : Key }[Names<T>];
type Field<T, Key> = T extends unknown ? (Key extends Names<T> & keyof T ? T[Key] : undefined) : never;

type Fit<Ours, Theirs, Way, Fault> = (Way extends "given" ? [Theirs, Ours] : [Ours, Theirs]) extends [
  infer Value,
  infer Place,
]
  ? [Value] extends [Place]
    ? never
    : Fault
  : never;

type Objects<Ours, Theirs, Way, Path extends string> =
  | {
      [Key in Names<Ours>]: Key extends Names<Theirs>
        ? Compare<Field<Ours, Key>, Field<Theirs, Key>, Way, `${Path}.${Key}`>
        : `${Path}.${Key} is not published`;
    }[Names<Ours>]
  | (string extends keyof Ours ? Compare<Ours[keyof Ours], Defined<Theirs[keyof Theirs]>, Way, `${Path}.*`> : never)
  | (Way extends "sent" ? `${Path}.${Exclude<RequiredNames<Theirs>, keyof Ours>} is required` : never);

type Arguments<Ours extends unknown[], Theirs extends unknown[], Way, Path extends string> =
  | { [I in keyof Ours]-?: Compare<Ours[I], Field<Theirs, I>, Way, `${Path}(${I})`> }[number]
  | (Way extends "sent" ? Fit<Ours["length"], Theirs["length"], Way, `${Path} takes other arguments`> : never);

type Shapes<Ours, Theirs, Way, Path extends string> = [Ours] extends [(...args: infer OurArgs) => infer OurResult]
  ? [Theirs] extends [(...args: infer TheirArgs) => infer TheirResult]
    ?
        | Arguments<OurArgs, TheirArgs, Back<Way>, Path>
        | Compare<Awaited<OurResult>, Awaited<TheirResult>, Way, `${Path}()`>
    : `${Path} is not a function`
  : [Ours] extends [readonly (infer OurItem)[]]
    ? [Theirs] extends [readonly (infer TheirItem)[]]
      ? Compare<OurItem, TheirItem, Way, `${Path}[]`>
      : `${Path} is not a list`
    : [Extract<Ours, Whole>] extends [never]
      ? Objects<Ours, Theirs, Way, Path>
      : Fit<Ours, Theirs, Way, `${Path} has another type`>;

/** It fits what we type as `unknown` or `void`, and nothing else. */
type Unused = ReturnType<() => void>;

type Compare<Ours, Theirs, Way, Path extends string> = Unused extends Ours
  ? never
  : unknown extends Theirs
    ? Way extends "given"
      ? `${Path} is untyped`
      : never
    :
        | Fit<Absent<Ours>, Absent<Theirs>, Way, `${Path} may be missing`>
        | Shapes<Defined<Ours>, Defined<Theirs>, Way, Path>;

/** A known difference that has ended is reported too. The `infer` has the compiler print the lines, not a name. */
type Besides<Found, Known extends string> = [Exclude<Found, Known> | `No longer: ${Exclude<Known, Found>}`] extends [
  infer Line,
]
  ? Line extends string
    ? `${Line}.`
    : never
  : never;

/** The differences in a value that the host gives us. */
export type Given<Name extends string, Ours, Theirs, Known extends string = never> = Besides<
  Compare<Ours, Theirs, "given", Name>,
  Known
>;

/** The differences in a value that we send to the host. */
export type Sent<Name extends string, Ours, Theirs, Known extends string = never> = 0 extends 1 & Theirs
  ? `${Name} is untyped.`
  : Besides<Compare<Ours, Theirs, "sent", Name>, Known>;

/** Does not compile while there is a difference. */
export type None<Differences extends never> = Differences;
