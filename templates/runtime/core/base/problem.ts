/** What a person is told when a command cannot be done. The message is the cause. */
export class Problem extends Error {
  readonly remedy: string;
  readonly badInput: boolean;

  constructor(cause: string, remedy: string, badInput = false) {
    super(cause);
    this.remedy = remedy;
    this.badInput = badInput;
  }
}
