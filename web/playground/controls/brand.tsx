import logo from "../icon.svg";

export function Brand() {
  return (
    <h1>
      <img src={logo} alt="" />
      mlir-lab
    </h1>
  );
}
