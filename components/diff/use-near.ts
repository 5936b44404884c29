import { useEffect, useRef, useState, type RefObject } from "react";

/** Becomes true once the element has stayed near the screen, and so not during a jump past it. */
export function useNear<Target extends Element>(): [RefObject<Target | null>, boolean] {
  const target = useRef<Target>(null);
  const [near, setNear] = useState(false);
  useEffect(() => {
    if (near || !target.current) return;
    let settling: number | undefined;
    const observer = new IntersectionObserver(
      (entries) => {
        clearTimeout(settling);
        if (entries.at(-1)?.isIntersecting) settling = window.setTimeout(() => setNear(true), 40);
      },
      { rootMargin: "600px 0px" },
    );
    observer.observe(target.current);
    return () => {
      clearTimeout(settling);
      observer.disconnect();
    };
  }, [near]);
  return [target, near];
}
