"""The widget that shows a flat picture. Unlike `ipywidgets.Image`, it carries alt text."""

import anywidget
import traitlets


class Screen(anywidget.AnyWidget):
    jpeg = traitlets.Bytes().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    _esm = """
    export default {
      render({ model, el }) {
        const image = el.appendChild(new Image());
        image.alt = model.get("alt");
        image.style.cssText = "display: block; width: 100%";
        const show = () => {
          URL.revokeObjectURL(image.src);
          image.src = URL.createObjectURL(new Blob([model.get("jpeg")], { type: "image/jpeg" }));
        };
        model.on("change:jpeg", show);
        show();
      },
    };
    """
