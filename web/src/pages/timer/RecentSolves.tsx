import type { SolveView, Summary } from "../../api/types.ts";
import { plural, t } from "../../i18n/index.ts";
import { Icon } from "../../ui/Icon.tsx";
import { buildUrl } from "../../ui/router.ts";
import { TableHead } from "../../ui/TableHead.tsx";

interface Props {
  summary: Summary;
  onOpen: (solve: SolveView) => void;
}

export function RecentSolves({ summary: { recent, count, session }, onOpen }: Props) {
  const hasAverages = session.kind === "time";
  if (!recent.length) return <p class="empty-state">{t("Your solves will be listed here.")}</p>;
  return (
    <section aria-label={t("Recent solves")}>
      <table class="statistics-table recent">
        <TableHead labels={[t("Solve"), t("Result"), ...(hasAverages ? ["ao5", "ao12"] : [])]} />
        <tbody>
          {recent.map((solve) => (
            <tr key={solve.id}>
              <th scope="row">
                {solve.number} {solve.comment && <Icon name="comment" />}
              </th>
              <td class={solve.dnf ? "error" : undefined}>
                <button type="button" title={solve.comment} onClick={() => onOpen(solve)}>
                  {solve.text}
                </button>
              </td>
              {hasAverages && <td class="muted">{solve.ao5}</td>}
              {hasAverages && <td class="muted">{solve.ao12}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {count > recent.length && (
        <a class="button ghost all-solves" href={buildUrl("/history", { session: session.id })}>
          {plural(count, "All {count} solve", "All {count} solves")}
        </a>
      )}
    </section>
  );
}
