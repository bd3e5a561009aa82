import { type ComponentType, type ReactNode, useEffect, useState } from "react";

/**
 * Gives a component whose code is fetched when it is first shown. It is
 * React.lazy without Suspense, which holds every fallback for at least 300 ms.
 */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  meanwhile: (props: Props) => ReactNode = () => null,
) {
  let loaded: { default: ComponentType<Props> } | undefined;
  // biome-ignore lint/correctness/noComponentHookFactories: like React.lazy, it is called once, at the top of a module
  return function OnDemand(props: Props) {
    const [module, setModule] = useState(loaded);
    const [error, setError] = useState<unknown>();
    useEffect(() => {
      load().then((result) => {
        loaded = result;
        setModule(result);
      }, setError);
    }, []);

    if (module) return <module.default {...props} />;
    if (error) throw error;
    return meanwhile(props);
  };
}
