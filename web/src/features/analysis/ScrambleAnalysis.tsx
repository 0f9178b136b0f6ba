import "./analysis.css";
import { useState } from "preact/hooks";
import { callApi } from "../../api/client.ts";
import { useQuery } from "../../api/useQuery.ts";
import { plural, t } from "../../i18n/index.ts";
import { QueryError } from "../../ui/QueryError.tsx";
import { buildUrl } from "../../ui/router.ts";
import { Select } from "../../ui/Select.tsx";
import { settings } from "../settings/settings.ts";
import { formatTurnCount } from "./format.ts";

/** The shortest cross on each colour of a 3x3 scramble, and an example CFOP solve. */
export function ScrambleAnalysis({ scramble }: { scramble: string }) {
  const { colours } = settings.value;
  const [cross, setCross] = useState<string>();
  const body = { cube: scramble, colours: colours.join(",") };
  const crossQuery = useQuery(
    (signal) => callApi("POST /api/crosses", { body, signal }),
    [scramble, body.colours],
  );
  const lessonQuery = useQuery(
    (signal) => callApi("POST /api/lesson", { body: { ...body, method: "cfop", cross }, signal }),
    [scramble, body.colours, cross],
  );
  const failedQuery = [crossQuery, lessonQuery].find(({ error }) => error);
  if (failedQuery) return <QueryError query={failedQuery} />;
  const [crosses, lesson] = [crossQuery.value, lessonQuery.value];
  if (!crosses || !lesson) return <p class="progress-status">{t("Looking for crosses…")}</p>;

  const [top = "", , front = ""] = crosses.map(({ colour_label }) => colour_label);
  const minLength = Math.min(...crosses.map(({ length }) => length));
  const reconstruction = lesson.steps.map(({ moves, title }) => `${moves} // ${title}`).join("\n");
  const buildCubeUrl = (alg: string) => buildUrl("/cube", { setup: scramble, alg });
  return (
    <div class="stack analysis">
      <section class="stack" aria-label={t("Shortest crosses")}>
        <div>
          <h3>{t("Shortest crosses")}</h3>
          <p class="caption">
            {t("For a cube scrambled with {top} on top and {front} in front.", { top, front })}{" "}
            {t("The rotation puts the cross at the bottom.")}
          </p>
        </div>
        <ul>
          {crosses.map(({ colour, colour_label, rotation, moves, length }, faceIndex) => (
            <li key={colour}>
              <a
                href={buildCubeUrl(`${rotation} ${moves}`.trim())}
                title={t("Play on the Cube page")}
              >
                <span>
                  <span class="analysis-swatch" style={{ background: colours[faceIndex] }} />
                  {colour_label}
                </span>
                <span class="moves">
                  <span class="muted">{rotation}</span> {moves || t("already solved")}
                </span>
                <span class={length === minLength ? "analysis-best" : "muted"}>
                  {formatTurnCount(length)}
                </span>
              </a>
            </li>
          ))}
        </ul>
      </section>
      <section class="stack" aria-label={t("Example CFOP solve")} aria-busy={lessonQuery.loading}>
        <div class="row">
          <h3>
            {plural(
              lesson.length,
              "Example CFOP solve: {count} turn",
              "Example CFOP solve: {count} turns",
            )}
          </h3>
          <Select
            label={t("Cross colour")}
            options={crosses.map(({ colour, colour_label }) => [
              colour,
              t("on {colour}", { colour: colour_label }),
            ])}
            value={lesson.cross}
            onSelect={setCross}
          />
        </div>
        <p class="caption">
          {t("Of the shortest crosses on this colour, it takes one that leads on well.")}
        </p>
        <ol>
          {lesson.steps.map((step) => (
            <li key={step.facelets}>
              <div>
                <span>{step.title}</span>
                <span class="moves">{step.moves}</span>
                <span class="muted">{formatTurnCount(step.length)}</span>
              </div>
            </li>
          ))}
        </ol>
        <a class="button primary" href={buildCubeUrl(reconstruction)}>
          {t("Play on the Cube page")}
        </a>
      </section>
    </div>
  );
}
