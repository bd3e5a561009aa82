import { useTranslation } from "react-i18next";

const widths = ["w-3/4", "w-11/12", "w-3/5"];

/** Stands in for content that is on its way. */
export function Skeleton() {
  const { t } = useTranslation();
  return (
    <div role="status" aria-label={t("common.loading")} className="animate-pulse space-y-4 py-3">
      {widths.map((width) => (
        <div key={width} className={`h-4 rounded-small bg-tint ${width}`} />
      ))}
    </div>
  );
}
