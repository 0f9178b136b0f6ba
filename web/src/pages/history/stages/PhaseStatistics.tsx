import { callApi } from "../../../api/client.ts";
import { createSerialQueue } from "../../../api/serialQueue.ts";
import type { SessionAnalysis } from "../../../api/types.ts";
import { offerUndo } from "../../../features/sessions/undo.ts";
import { plural, t } from "../../../i18n/index.ts";
import { TableHead } from "../../../ui/TableHead.tsx";
import { runWithRetry } from "../../../ui/useAction.ts";
import { TrendCaption, TrendCells } from "./TrendCells.tsx";

const enqueue = createSerialQueue();

/** The means and trends of manually timed phases, whose names are edited in place. */
export function PhaseStatistics({ session, phases, phase_solve_count }: SessionAnalysis) {
  const saveNames = (form: HTMLFormElement) => {
    const body = { names: new FormData(form).getAll("name").map(String) };
    const request = () => callApi("PUT /api/sessions/{id}/phases", { path: { id: session }, body });
    runWithRetry(async () => offerUndo(await enqueue(request), { notify: false }));
  };
  return (
    <section class="card stack stage-statistics" aria-label={t("Phases")}>
      <h2>{plural(phase_solve_count, "Phases of {count} solve", "Phases of {count} solves")}</h2>
      <form
        onChange={({ currentTarget }) => saveNames(currentTarget)}
        onSubmit={(event) => event.preventDefault()}
      >
        <table>
          <TableHead labels={[t("Name"), t("Mean"), t("Trend")]} />
          <tbody>
            {phases.map((phase, index) => (
              <tr key={index}>
                <th scope="row">
                  <input
                    name="name"
                    maxLength={200}
                    defaultValue={phase.name ?? ""}
                    placeholder={t("Phase {number}", { number: index + 1 })}
                    aria-label={t("Name of phase {number}", { number: index + 1 })}
                    ref={(input) => {
                      if (input && !input.form?.matches(":focus-within")) {
                        input.value = phase.name ?? ""; // after an undo, or an edit in another tab
                      }
                    }}
                  />
                </th>
                <TrendCells {...phase} />
              </tr>
            ))}
          </tbody>
        </table>
      </form>
      <TrendCaption trend={phases[0]} />
    </section>
  );
}
