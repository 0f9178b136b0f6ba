import { plural, t } from "../../i18n/index.ts";
import { formatTime } from "../../timing/formatTime.ts";

export const METHOD_LABELS = { cfop: "CFOP", roux: "Roux" };

export const formatSeconds = (ms: number) => formatTime(ms, 2);

export const formatDecimal = (value: number, options: Intl.NumberFormatOptions = {}) =>
  value.toLocaleString("en", { minimumFractionDigits: 1, maximumFractionDigits: 1, ...options });

export const formatTurnCount = (count: number) => plural(count, "{count} turn", "{count} turns");

export const formatLoss = (ms: number) =>
  t("Saves {seconds} s per solve", { seconds: formatSeconds(ms) });
