import { useReactFlow } from "@xyflow/react";
import { useEffect, useEffectEvent, useState, type RefObject } from "react";
import {
  readingView,
  revealing,
  wholeView,
  type Frame,
  type View,
} from "@/lib/view/picture/framing";
import type { Box, Picture } from "@/lib/view/picture/picture";

/** Keeps a node clear of the bars that stick to the window's edges. */
const WINDOW_MARGIN = 104;

export interface Camera {
  frame: Frame | null;
  home: View | null;
  reveal: (box: Box) => void;
}

interface Aim {
  whole: boolean;
  focus?: Box;
  selected?: Box;
  /** The page, too, scrolls to the focus when it opens. */
  opensOnFocus?: boolean;
}

/** Frames the picture when it or its frame changes size, and at no other time. */
export function useCamera(
  element: RefObject<HTMLElement | null>,
  picture: Picture,
  { whole, focus, selected, opensOnFocus }: Aim,
): Camera {
  const { setViewport, getViewport } = useReactFlow();
  const [frame, setFrame] = useState<Frame | null>(null);
  const home =
    frame && (whole ? wholeView(picture, frame) : readingView(picture, frame, selected ?? focus));

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry?.contentRect.width)
        setFrame({ width: entry.contentRect.width, height: entry.contentRect.height });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);

  const show = (box: Box, from: View): void => {
    if (!frame || !element.current) return;
    const view = revealing(from, frame, box);
    void setViewport(view);
    const top = element.current.getBoundingClientRect().top + view.y + box.y * view.zoom;
    const below = top + box.height * view.zoom + WINDOW_MARGIN - window.innerHeight;
    window.scrollBy(0, Math.min(top - WINDOW_MARGIN, Math.max(0, below)));
  };

  const goHome = useEffectEvent(() => {
    if (home && selected) show(selected, home);
    else if (home) void setViewport(home);
  });
  useEffect(() => goHome(), [frame, whole, picture.width, picture.height]);

  const open = useEffectEvent(() => {
    if (!opensOnFocus || selected || !focus || !home || !element.current) return;
    const top = element.current.getBoundingClientRect().top + home.y + focus.y * home.zoom;
    const isHidden = top + focus.height * home.zoom > window.innerHeight;
    if (isHidden) window.scrollBy(0, top - window.innerHeight / 2);
  });
  const isFramed = frame !== null;
  useEffect(() => open(), [isFramed]);

  const reveal = (box: Box): void => show(box, getViewport());
  const revealSelected = useEffectEvent(() => selected && reveal(selected));
  useEffect(() => void revealSelected(), [selected?.id]);

  return { frame, home, reveal };
}
