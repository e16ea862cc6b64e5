import "element-plus/dist/index.css";
import {
  ElButton,
  ElCheckbox,
  ElDatePicker,
  ElForm,
  ElFormItem,
  ElOption,
  ElSelect,
  ElSelectV2,
  ElTooltip,
} from "element-plus";
import { createApp, reactive } from "vue";
import { CITIES, FRUITS } from "./options.js";

const state = reactive({ fruit: "", basket: [], city: null, day: "2026-03-01", agreed: false });
Object.defineProperty(window, "state", { get: () => JSON.parse(JSON.stringify(state)) });
const options = `<el-option v-for="fruit in FRUITS" :key="fruit" :value="fruit" />`;

createApp({
  components: {
    ElButton,
    ElCheckbox,
    ElDatePicker,
    ElForm,
    ElFormItem,
    ElOption,
    ElSelect,
    ElSelectV2,
    ElTooltip,
  },
  setup: () => ({ state, FRUITS, cities: CITIES.map((city) => ({ value: city, label: city })) }),
  template: `<el-form>
    <el-form-item label="Fruit"><el-select v-model="state.fruit">${options}</el-select></el-form-item>
    <el-form-item label="Basket"><el-select v-model="state.basket" multiple>${options}</el-select></el-form-item>
    <el-form-item label="City"><el-select-v2 v-model="state.city" :options="cities" filterable /></el-form-item>
    <el-form-item label="Day"><el-date-picker v-model="state.day" format="MM/DD/YYYY" value-format="YYYY-MM-DD" /></el-form-item>
    <el-checkbox v-model="state.agreed" label="Agreed" />
    <el-tooltip content="Does nothing"><el-button>Dead</el-button></el-tooltip>
  </el-form>`,
}).mount("#app");
