import { toJsxRuntime } from "hast-util-to-jsx-runtime";
import { common, createLowlight } from "lowlight";
import { memo } from "react";
import { Fragment, jsx, jsxs } from "react/jsx-runtime";

const lowlight = createLowlight(common);

// Beyond this, colouring would stall the page.
const MAX_CHARACTERS = 50_000;

export default memo(function Highlighted({ code, language }: { code: string; language: string }) {
  if (code.length > MAX_CHARACTERS || !lowlight.registered(language)) return code;
  return toJsxRuntime(lowlight.highlight(language, code), { Fragment, jsx, jsxs });
});
