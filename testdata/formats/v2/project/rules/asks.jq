.unknowns | length > 0
