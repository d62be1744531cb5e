#include <bitset>
#include <iostream>
#include <string>

int main() {
    std::string part, text;
    std::cin >> part >> text;
    if (part == "encode") std::cout << std::bitset<10>(std::stoi(text)).to_string('a', 'b') << "\n";
    else std::cout << std::bitset<10>(text, 0, 10, 'a', 'b').to_ulong() << "\n";
}
