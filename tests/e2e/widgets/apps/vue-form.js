// The same form, bound by v-model.
import IMask from "imask";
import { createApp, reactive, ref } from "vue";

const state = reactive({ name: "Old", note: "", size: "S", day: "", level: "0", agreed: false, count: 0 });
const [now, slide] = [ref(0), ref(0)];
setInterval(() => (now.value = Date.now()), 100);
setInterval(() => slide.value++, 700);
Object.defineProperty(window, "state", { get: () => ({ ...state }) });

createApp({
  setup: () => ({ state, now, slide }),
  mounted() {
    const mask = IMask(this.$refs.phone, { mask: "+{1} (000) 000-0000", lazy: false });
    mask.on("accept", () => (state.phone = mask.unmaskedValue));
  },
  template: `<main>
    <p>{{ now }}</p>
    <a :key="slide" href="/offer">{{ ["Summer sale", "Free returns", "New arrivals"][slide % 3] }}</a>
    <label>Name <input v-model.lazy="state.name"></label>
    <label>Note <textarea v-model="state.note"></textarea></label>
    <label>Day <input type="date" v-model="state.day"></label>
    <label>Level <input type="range" v-model="state.level"></label>
    <label>Phone <input ref="phone"></label>
    <label>Size <select v-model="state.size"><option>S</option><option>L</option></select></label>
    <label>Agreed <input type="checkbox" v-model="state.agreed"></label>
    <label>Fixed <input value="stays" @input="$event.target.value = 'stays'"></label>
    <label>Stuck <input type="checkbox" @click.prevent></label>
    <div @click="state.count++">More</div>
    <output>{{ state.count }}</output>
    <button @click="() => {}">Dead</button>
  </main>`,
}).mount("#app");
