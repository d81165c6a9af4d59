def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_head(*cells):
    print_row(*cells)
    print("|" + "---|" * len(cells), flush=True)
