import { type Inputs, useEffect, useState } from "preact/hooks";
import { Problem } from "../engine/thread";
import { isCancellation, messageOf } from "../state/notices";

export interface Working<Result> {
  /** The latest, which may still be that of earlier inputs. */
  result?: Result;
  isCurrent: boolean;
  isBusy: boolean;
  problem?: Problem;
}

export const pause = (ms: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, ms));

export const asProblem = (error: unknown): Problem =>
  error instanceof Problem ? error : new Problem(messageOf(error));

/** Does `work` again whenever `inputs` change, and cancels what is then out of date. */
export function useWork<Result>(
  work: (signal: AbortSignal, show: (result: Result) => void) => Promise<unknown>,
  inputs: Inputs,
): Working<Result> {
  const [state, setState] = useState<Working<Result>>({ isCurrent: false, isBusy: true });
  useEffect(() => {
    const stop = new AbortController();
    const update = (changes: Partial<Working<Result>>) => {
      if (!stop.signal.aborted) setState((before) => ({ ...before, ...changes }));
    };
    update({ isCurrent: false, isBusy: true });
    work(stop.signal, (result) => update({ result, isCurrent: true, problem: undefined })).then(
      () => update({ isBusy: false }),
      (error) => {
        if (!isCancellation(error)) {
          update({ isBusy: false, isCurrent: false, problem: asProblem(error) });
        }
      },
    );
    return () => stop.abort();
  }, inputs);
  return state;
}
