"""The browser player and workbench. The page only reports gestures and shows what it is sent."""
