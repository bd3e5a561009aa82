import { BookOpen, Library, Paperclip, Plug, Settings2, Users } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import type { ChatToolkit } from "@/api/types";
import { castWords } from "@/i18n/en/participants";
import { Loaded } from "@/ui/Loaded";
import { MenuItem, menuItemClasses } from "@/ui/Menu";
import { MenuSeparator, SubMenu } from "@/ui/SubMenu";
import { castOf } from "../participants/cast";
import { useAbilities } from "../participants/useAbilities";
import { usable } from "./picks";
import type { ComposerState } from "./useComposer";

interface AddMenuProps {
  composer: ComposerState;
  insert: (word: string) => void;
  onAttach: () => void;
}

/** What the + button offers: files, all that # and / do, and the built-in toolkits. */
export default function AddMenu({ composer, insert, onAttach }: AddMenuProps) {
  const { t } = useTranslation(castWords);
  const [, navigate] = useLocation();
  const abilities = useAbilities(composer);
  const pick = (text: string, name: string, description?: string) => (
    <DropdownMenu.Item
      key={text}
      textValue={name}
      className={menuItemClasses}
      onSelect={() => insert(`${text} `)}
    >
      <Described name={name} description={description} />
    </DropdownMenu.Item>
  );
  return (
    <div className="w-72 max-w-full">
      {!composer.agent?.attachments?.includes("none") && (
        <>
          <MenuItem icon={Paperclip} onSelect={onAttach}>
            {t("menu.attach")}
          </MenuItem>
          <MenuItem icon={Library} onSelect={() => insert("@")}>
            {t("menu.library")}
          </MenuItem>
        </>
      )}
      <MenuItem icon={Users} onSelect={() => insert("#")}>
        {t("menu.participant")}
      </MenuItem>
      <Loaded query={abilities}>
        {({ skills, toolkits }) => (
          <>
            <SubMenu icon={BookOpen} label={t("menu.skills")}>
              {skills.map(({ name, description }) => pick(`/${name}`, name, description))}
              <MenuItem icon={Settings2} onSelect={() => navigate("/settings/skills")}>
                {t("menu.manageSkills")}
              </MenuItem>
            </SubMenu>
            {toolkits
              .filter((kit) => usable(kit) && !kit.builtin)
              .map(({ id, name, handle, tools }) => (
                <SubMenu key={id} icon={Plug} label={name}>
                  {pick(`/${handle}`, t("picks.any", { name }))}
                  {tools.map((tool) => pick(`/${handle}/${tool.name}`, tool.name, tool.description))}
                </SubMenu>
              ))}
            <MenuSeparator />
            <DropdownMenu.Label className="px-2.5 py-1 text-muted text-xs">
              {t("menu.builtin")}
            </DropdownMenu.Label>
            {toolkits
              .filter(({ builtin }) => builtin)
              .toSorted((a, b) => a.name.localeCompare(b.name))
              .map((kit) => (
                <Toggle key={kit.id} kit={kit} composer={composer} />
              ))}
          </>
        )}
      </Loaded>
    </div>
  );
}

function Toggle({ kit, composer }: { kit: ChatToolkit; composer: ComposerState }) {
  const { t } = useTranslation(castWords);
  const cast = castOf(composer);
  const on = cast.has(kit.id) && !kit.problem;
  return (
    <DropdownMenu.CheckboxItem
      textValue={kit.name}
      title={kit.description}
      className={menuItemClasses}
      checked={on}
      disabled={Boolean(kit.problem)}
      onSelect={(event) => event.preventDefault()}
      onCheckedChange={(checked) => cast.setToolkit(kit.id, checked)}
    >
      <Described
        name={kit.name}
        description={kit.problem ? t("panel.broken", { cause: kit.problem }) : undefined}
      />
      <span
        className={`flex h-4.5 w-8 shrink-0 rounded-full p-0.5 ${on ? "justify-end bg-accent" : "bg-edge"}`}
      >
        <span className="size-3.5 rounded-full bg-page" />
      </span>
    </DropdownMenu.CheckboxItem>
  );
}

function Described({ name, description }: { name: string; description?: string }) {
  return (
    <div className="min-w-0 flex-1">
      <p className="truncate">{name}</p>
      <p className="line-clamp-2 text-muted text-xs">{description}</p>
    </div>
  );
}
