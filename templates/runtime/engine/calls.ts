// The way out of pcgen's JavaScript engine. internal/engine/port.go implements each operation.

declare function engineCall(operation: string, input: string): string;
declare function engineStart(operation: string, input: string): number;
declare function engineCancel(id: number): void;

/** An operation failed. The code says how, where the caller can use that. */
export class EngineError extends Error {
  readonly code: string | undefined;

  constructor({ message, code }: { message: string; code?: string }) {
    super(message);
    this.code = code;
  }
}

function outcomeOf<T>(text: string): T {
  const { value, error } = JSON.parse(text);
  if (error) throw new EngineError(error);
  return value ?? undefined;
}

/** Runs an operation that does not wait. */
export function call<T>(operation: string, input: unknown): T {
  return outcomeOf(engineCall(operation, JSON.stringify(input)));
}

const running = new Map<number, (outcome: string) => void>();

/** Starts an operation beside the script. One that is cancelled never settles. */
export function start<T>(operation: string, input: object): { result: Promise<T>; cancel(): void } {
  const id = engineStart(operation, JSON.stringify(input));
  return {
    result: new Promise<string>((resolve) => running.set(id, resolve)).then(outcomeOf<T>),
    cancel() {
      if (running.delete(id)) engineCancel(id);
    },
  };
}

/** The engine calls this when a started operation has ended. */
export function settle(id: number, outcome: string): void {
  running.get(id)?.(outcome);
  running.delete(id);
}
