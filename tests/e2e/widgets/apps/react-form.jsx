// A controlled form. `window.state` is React's own state.
import IMask from "imask";
import { useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";

function Form() {
  const [state, setState] = useState({
    name: "Old",
    note: "",
    size: "S",
    day: "",
    level: "0",
    agreed: false,
  });
  const [count, setCount] = useState(0);
  const [, setNow] = useState(0);
  const [slide, setSlide] = useState(0);
  const phone = useRef();
  window.state = { ...state, count };
  const set = (name, value) => setState((old) => ({ ...old, [name]: value }));
  const bound = (name) => ({ value: state[name], onChange: ({ target }) => set(name, target.value) });
  useEffect(() => {
    const mask = IMask(phone.current, { mask: "+{1} (000) 000-0000", lazy: false });
    mask.on("accept", () => set("phone", mask.unmaskedValue));
    setInterval(() => setNow(Date.now()), 100);
    setInterval(() => setSlide((old) => old + 1), 700);
  }, []);
  return (
    <main>
      <p>{new Date().toISOString()}</p>
      <a key={slide} href="/offer">
        {["Summer sale", "Free returns", "New arrivals"][slide % 3]}
      </a>
      <label>
        Name <input {...bound("name")} />
      </label>
      <label>
        Note <textarea {...bound("note")} />
      </label>
      <label>
        Day <input type="date" {...bound("day")} />
      </label>
      <label>
        Level <input type="range" {...bound("level")} />
      </label>
      <label>
        Phone <input ref={phone} />
      </label>
      <label>
        Size{" "}
        <select {...bound("size")}>
          <option>S</option>
          <option>L</option>
        </select>
      </label>
      <label>
        Agreed <input type="checkbox" checked={state.agreed} onChange={() => set("agreed", !state.agreed)} />
      </label>
      <label>
        Fixed <input value="stays" onChange={() => {}} />
      </label>
      <label>
        Stuck <input type="checkbox" checked={false} onChange={() => {}} />
      </label>
      <div onClick={() => setCount(count + 1)}>More</div>
      <output>{count}</output>
      <button type="button" onClick={() => {}}>
        Dead
      </button>
    </main>
  );
}

createRoot(document.getElementById("app")).render(<Form />);
