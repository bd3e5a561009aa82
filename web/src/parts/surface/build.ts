import {
  A2uiMessageListSchema,
  type Catalog,
  type ComponentApi,
  MessageProcessor,
  type SurfaceModel,
} from "@a2ui/web_core/v0_9";
import { listOf, recordOf } from "@/lib/record";

const MOST_NODES = 2000;

/** Makes the one surface that the messages describe, or throws. */
export function build<T extends ComponentApi>(catalog: Catalog<T>, messages: unknown, data?: unknown) {
  const processor = new MessageProcessor([catalog]);
  // Cloned, because the data model is written in place.
  processor.processMessages(A2uiMessageListSchema.parse(structuredClone(messages)));
  const [surface] = processor.model.surfacesMap.values();
  if (!surface) throw new Error("There is no surface.");
  if (data !== undefined && data !== null) surface.dataModel.set("/", structuredClone(data));
  checkTree(surface);
  return surface;
}

/** A few components that share children, or repeat them for a list, can unfold into millions. */
function checkTree<T extends ComponentApi>({ componentsModel, dataModel, catalog }: SurfaceModel<T>) {
  let nodes = 0;
  const visit = (id: unknown, base: string) => {
    if (typeof id !== "string") return;
    if (++nodes > MOST_NODES) throw new Error("The surface is too large, or holds itself.");
    const component = componentsModel.get(id);
    if (!component || !catalog.components.has(component.type)) throw new Error(`${id} cannot be drawn.`);
    const { child, children, trigger, content, tabs } = recordOf(component.properties);
    const fixed = [
      child,
      trigger,
      content,
      ...listOf(children),
      ...listOf(tabs).map((tab) => recordOf(tab).child),
    ];
    for (const next of fixed) visit(next, base);

    const { componentId, path } = recordOf(children);
    if (typeof path !== "string") return;
    const list = path.startsWith("/") ? path : `${base}/${path}`;
    for (const index of listOf(dataModel.get(list)).keys()) visit(componentId, `${list}/${index}`);
  };
  visit("root", "");
}

/** Names the members of the data model that obscured fields write. */
export function secretsOf<T extends ComponentApi>({ componentsModel }: SurfaceModel<T>): string[] {
  return [...componentsModel.entries].flatMap(([, component]) => {
    const { variant, value } = recordOf(component.properties);
    return variant === "obscured" ? String(recordOf(value).path).split("/").slice(-1) : [];
  });
}
