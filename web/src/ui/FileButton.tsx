import { Upload } from "lucide-react";
import { type ComponentProps, useRef } from "react";
import { Button } from "./Button";

type FileButtonProps = ComponentProps<typeof Button> & {
  accept?: string;
  multiple?: boolean;
  onFile: (file: File) => void;
};

/** A button that asks for a file. */
export function FileButton({ accept, multiple, onFile, ...props }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={Upload} {...props} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        onChange={({ target }) => {
          for (const file of target.files ?? []) onFile(file);
          // Or choosing the same file again, once it is mended, would do nothing.
          target.value = "";
        }}
      />
    </>
  );
}
