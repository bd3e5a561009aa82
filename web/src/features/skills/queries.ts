import { queryOptions } from "@tanstack/react-query";
import { api, itemsOf, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";

export const skillsQuery = queryOptions({
  queryKey: ["skills"],
  queryFn: () => itemsOf(api.GET("/api/skills")),
});

export const refreshSkills = () => refresh(skillsQuery, { queryKey: ["abilities"] });

/** Adds the skill in a ZIP or a SKILL.md, or puts it in place of one. */
export async function uploadSkill(file: File, replaces?: string) {
  const skill = await unwrap(
    api.POST("/api/skills/upload", {
      params: { query: { replaces } },
      headers: { "Content-Type": "application/octet-stream" },
      body: "",
      bodySerializer: () => file,
    }),
  );
  await refreshSkills();
  return skill;
}
