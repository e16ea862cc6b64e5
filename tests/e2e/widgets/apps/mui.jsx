import Autocomplete from "@mui/material/Autocomplete";
import Button from "@mui/material/Button";
import Checkbox from "@mui/material/Checkbox";
import FormControlLabel from "@mui/material/FormControlLabel";
import MenuItem from "@mui/material/MenuItem";
import Slider from "@mui/material/Slider";
import TextField from "@mui/material/TextField";
import Tooltip from "@mui/material/Tooltip";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DesktopDatePicker } from "@mui/x-date-pickers/DesktopDatePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import dayjs from "dayjs";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { CITIES, FRUITS } from "./options.js";

function Form() {
  const [state, setState] = useState({
    fruit: "",
    basket: [],
    city: null,
    day: "2026-03-01",
    agreed: false,
    level: 0,
  });
  window.state = state;
  const set = (name, value) => setState((old) => ({ ...old, [name]: value }));
  const bound = (name) => ({ value: state[name], onChange: ({ target }) => set(name, target.value) });
  const items = FRUITS.map((fruit) => (
    <MenuItem key={fruit} value={fruit}>
      {fruit}
    </MenuItem>
  ));
  return (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <TextField select fullWidth label="Fruit" {...bound("fruit")}>
        {items}
      </TextField>
      <TextField
        select
        fullWidth
        label="Basket"
        slotProps={{ select: { multiple: true } }}
        {...bound("basket")}
      >
        {items}
      </TextField>
      <Autocomplete
        options={CITIES}
        onChange={(_, city) => set("city", city)}
        renderInput={(given) => <TextField {...given} label="City" />}
      />
      <DesktopDatePicker
        label="Day"
        defaultValue={dayjs("2026-03-01")}
        onChange={(day) => set("day", day?.format("YYYY-MM-DD"))}
      />
      <FormControlLabel label="Agreed" control={<Checkbox onChange={(_, on) => set("agreed", on)} />} />
      <Slider aria-label="Level" {...bound("level")} />
      <Tooltip title="Does nothing" describeChild>
        <Button variant="contained">Dead</Button>
      </Tooltip>
    </LocalizationProvider>
  );
}

createRoot(document.getElementById("app")).render(<Form />);
