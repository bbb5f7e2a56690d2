// The function is built in the script. It prints it to the console.
