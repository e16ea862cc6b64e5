// A virtual list, and one sortable list for each way of dragging: pointer events, and HTML5's.
import { DndContext } from "@dnd-kit/core";
import { arrayMove, SortableContext, useSortable } from "@dnd-kit/sortable";
import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import Sortable from "sortablejs";

const state = { opened: [] };
window.state = state;

function Virtual() {
  const pane = useRef();
  const rows = useVirtualizer({ count: 5000, getScrollElement: () => pane.current, estimateSize: () => 30 });
  return (
    <section ref={pane} aria-label="Orders" style={{ height: 150, overflow: "auto" }}>
      <div style={{ height: rows.getTotalSize(), position: "relative" }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <div key={index} style={{ position: "absolute", top: start }}>
            <button
              type="button"
              onClick={() => fetch("/open", { method: "POST" }, state.opened.push(index))}
            >
              Row {index}
            </button>
          </div>
        ))}
      </div>
    </section>
  );
}

function Item({ id }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const style = { height: 30, transition, translate: transform && `${transform.x}px ${transform.y}px` };
  return (
    <div ref={setNodeRef} style={style} {...attributes} {...listeners}>
      {id}
    </div>
  );
}

function ByPointer() {
  const [items, setItems] = useState(["Ant", "Bee", "Cat", "Dog"]);
  state.pointer = items;
  const move = ({ active, over }) =>
    over && setItems(arrayMove(items, items.indexOf(active.id), items.indexOf(over.id)));
  return (
    <DndContext onDragEnd={move}>
      <SortableContext items={items}>
        {items.map((id) => (
          <Item key={id} id={id} />
        ))}
      </SortableContext>
    </DndContext>
  );
}

function ByHtml5() {
  const list = useRef();
  useEffect(() => {
    const sortable = Sortable.create(list.current, {
      animation: 150,
      onEnd: () => (state.html5 = sortable.toArray()),
    });
  }, []);
  return (
    <ul ref={list}>
      {["Elm", "Fir", "Gum", "Oak"].map((id) => (
        <li key={id} data-id={id} style={{ height: 30 }}>
          {id}
        </li>
      ))}
    </ul>
  );
}

createRoot(document.getElementById("app")).render(
  <>
    <Virtual />
    <ByPointer />
    <ByHtml5 />
  </>,
);
